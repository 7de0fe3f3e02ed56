- id: assent
  name: assent
  description: Judge the staged changes to the files that steer agents.
  language: golang
  entry: assent check --staged
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0

- id: assent-approval
  name: assent approvals
  description: Before a push, see that its changes to those files are signed, or can still be reviewed.
  language: golang
  entry: assent check --require-approval
  args: [--pushed]
  pass_filenames: false
  always_run: true
  stages: [pre-push]
  minimum_pre_commit_version: 3.2.0
