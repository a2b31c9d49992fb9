name: juror
description: Verify test sets or grade submissions with juror, and keep its cache between runs
inputs:
  command:
    description: verify or grade
    default: verify
  arguments:
    description: The command's arguments. Quotes hold words together, and nothing else is evaluated
    default: ""
  working-directory:
    description: The folder to run it in
    default: .
  out:
    description: The folder for the reports, from that one
    default: reports
  cache-name:
    description: Tells the caches of one job apart, as in a matrix
    default: default
runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action/name-source"'
    - id: binary
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/juror
        key: ${{ steps.source.outputs.key }}
    - if: steps.binary.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action/install"'
      env:
        GH_TOKEN: ${{ github.token }}
        JUROR_HOME: ${{ runner.temp }}/juror
        JUROR_REF: ${{ github.action_ref }}
        JUROR_REPOSITORY: ${{ github.action_repository }}
    # Saved at once, since a job that fails saves nothing at its end.
    - if: steps.binary.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/juror
        key: ${{ steps.source.outputs.key }}
    - id: results
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/juror-cache
        key: juror-${{ github.job }}-${{ inputs.command }}-${{ inputs.cache-name }}/${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: juror-${{ github.job }}-${{ inputs.command }}-${{ inputs.cache-name }}/
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action/run"'
      working-directory: ${{ inputs.working-directory }}
      env:
        JUROR_ARGUMENTS: ${{ inputs.arguments }}
        JUROR_CACHE: ${{ runner.temp }}/juror-cache
        JUROR_COMMAND: ${{ inputs.command }}
        JUROR_HOME: ${{ runner.temp }}/juror
        JUROR_OUT: ${{ inputs.out }}
    - if: always() && steps.results.outcome == 'success'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/juror-cache
        key: ${{ steps.results.outputs.cache-primary-key }}
