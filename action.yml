name: assent
description: Check a pull request's changes to the files that steer agents, and that an approver has said yes.
branding: {icon: check-circle, color: green}

inputs:
  require-approval:
    description: Whether to fail on a change that none of the base's approvers has signed or approved. It is true or false.
    default: "true"
  token:
    description: A token that can read the contents and pull requests. To run the check again, it must write actions.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false

    - name: Build assent
      shell: bash
      run: CGO_ENABLED=0 go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/assent" ./cmd/assent

    # The commits go into a repository of their own, with no files checked out. So nothing of a
    # fork's can run, and it does not matter how shallow the job's own clone is, or if it has none.
    - name: Check
      shell: bash
      env:
        BASE: ${{ github.event.pull_request.base.ref || github.event.merge_group.base_sha }}
        HEAD: ${{ github.event.pull_request.head.sha || github.event.merge_group.head_sha }}
        REQUIRE: ${{ inputs.require-approval }}
        TOKEN: ${{ inputs.token }}
      run: |
        assent() { GITHUB_TOKEN="$TOKEN" TOKEN='' "$RUNNER_TEMP/assent" "$@"; }
        # GitHub keeps a check for each event, so after a review the one that the last push started must run again.
        case "$GITHUB_EVENT_NAME" in
          workflow_run)
            assent check --rerun
            exit ;;
          pull_request_review) # for a fork, this event's token can only read
            assent check --rerun || echo "::warning::Run the pull request's earlier assent check again by hand" ;;
        esac
        if [ -z "$BASE" ] || [ -z "$HEAD" ]; then
          echo "::error::assent runs on pull_request, pull_request_target, pull_request_review, merge_group or" \
            "workflow_run, and not on $GITHUB_EVENT_NAME"
          exit 1
        fi
        if [ "$GITHUB_EVENT_NAME" != merge_group ]; then
          BASE="refs/heads/$BASE" # its latest commit, so that an approver who was removed no longer counts
        fi
        cd "$(mktemp -d "$RUNNER_TEMP/assent-check-XXXXXX")"
        git init --quiet --initial-branch=none .
        helper='!f() { echo username=x-access-token; echo "password=$TOKEN"; }; f'
        git -c credential.helper= -c credential.helper="$helper" fetch --quiet --no-tags \
          "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$BASE:refs/heads/base" "$HEAD:refs/heads/change"
        assent check base..change --require-approval="$REQUIRE" --summary "$GITHUB_STEP_SUMMARY"
