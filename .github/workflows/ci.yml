name: ci
on: [push, pull_request]
permissions: {contents: read}

jobs:
  test:
    strategy:
      fail-fast: false
      matrix: {script: [.ci/run, scripts/test-clang, scripts/test-conda, scripts/package]}
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm-scm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.script == 'scripts/test-conda'
        with: {init-shell: none}
      - run: ${{ matrix.script }}
      - uses: actions/upload-artifact@v4
        if: matrix.script == 'scripts/package'
        with: {name: deb, path: build/*.deb}
      - uses: actions/upload-artifact@v4
        if: failure()
        with: {name: "failed-renders-${{ strategy.job-index }}", path: build*/goldlight-out, if-no-files-found: ignore}
