name: briefc
description: Lint the briefs that a pull request changes, and fail on errors that its base did not have.
branding:
  icon: check-square
  color: blue

inputs:
  base:
    description: The revision to compare with. By default, the base of the pull request, merge group or push.
    required: false
    default: ""
  paths:
    description: Where briefs are kept, as git glob patterns, one to a line.
    required: false
    default: "**/docs/builds/**"
  fail-on:
    description: Fail on a finding at or above this level (error, warning or info).
    required: false
    default: error
  sarif-file:
    description: Also write the findings to this file, as SARIF.
    required: false
    default: ""
  python-version:
    description: The Python that runs briefc, 3.11 or later. Later steps keep their own.
    required: false
    default: "3.12"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - name: Install briefc
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/briefc"
        export PATH="$RUNNER_TEMP/briefc/bin:$RUNNER_TEMP/briefc/Scripts:$PATH"
        python -m pip install --quiet "$GITHUB_ACTION_PATH"

    - name: Lint the changed briefs
      shell: bash
      env:
        BASE: ${{ inputs.base }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        PATHS: ${{ inputs.paths }}
        FAIL_ON: ${{ inputs.fail-on }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      # The script ends in `briefc lint --found --base BASE --format github FILE...`.
      run: |
        export PATH="$RUNNER_TEMP/briefc/bin:$RUNNER_TEMP/briefc/Scripts:$PATH"
        bash "$GITHUB_ACTION_PATH/action/lint-changed.sh"
