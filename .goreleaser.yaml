version: 2
project_name: assent

before:
  hooks:
    - sh -c 'mkdir -p completions && for shell in bash zsh fish powershell; do go run ./cmd/assent completion $shell >completions/assent.$shell; done'

builds:
  - main: ./cmd/assent
    binary: assent
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]

archives:
  - name_template: "assent_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    files: [README.md, CHANGELOG.md, docs/*, completions/*]
    format_overrides:
      - goos: windows
        formats: [zip]

checksum:
  name_template: checksums.txt
