name: Tools
description: Adds what .ci/run expects to a rust:1-bookworm container. The script installs the rest.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 22
    - uses: mamba-org/setup-micromamba@v2
      with:
        micromamba-binary-path: /usr/local/bin/micromamba
        init-shell: none
    - name: Let git read a checkout that another user owns
      shell: bash
      run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
