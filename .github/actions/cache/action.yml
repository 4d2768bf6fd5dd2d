name: Cache
description: Keeps the downloaded crates and their builds from one run of a job to the next.

inputs:
  key:
    description: Tells apart the runs of one job that build different things.
    default: ""

runs:
  using: composite
  steps:
    # A release must hold nothing that an earlier run has left behind.
    - if: github.ref_type != 'tag'
      uses: Swatinem/rust-cache@v2
      with:
        key: ${{ github.workflow }}-${{ inputs.key }}
        save-if: ${{ github.ref == 'refs/heads/main' }}
