# Copy to .github/workflows/. The repository's variable GOLDLIGHT_DEB is the URL of your build of the .deb.
name: images
on: [push, pull_request]
permissions: {contents: read}
env:
  GOLDLIGHT_DEB: ${{ vars.GOLDLIGHT_DEB }}

jobs:
  shard:
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm-scm
    strategy:
      fail-fast: false
      matrix: {shard: [1, 2, 3, 4]}
    steps:
      - uses: actions/checkout@v4
      - run: curl -fsSLo /tmp/goldlight.deb "$GOLDLIGHT_DEB" && apt-get update && apt-get install -y --no-install-recommends /tmp/goldlight.deb
      - run: goldlight check --shard ${{ matrix.shard }}/${{ strategy.job-total }} --json goldlight-out/shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: "shard-${{ matrix.shard }}", path: goldlight-out}

  # Require this job to block merges: it also fails when a shard is lost.
  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm-scm
    steps:
      - run: curl -fsSLo /tmp/goldlight.deb "$GOLDLIGHT_DEB" && apt-get update && apt-get install -y --no-install-recommends /tmp/goldlight.deb
      - uses: actions/download-artifact@v4
        with: {pattern: shard-*, merge-multiple: true, path: goldlight-out}
      # The shards have made the annotations.
      - run: env -u GITHUB_ACTIONS goldlight merge goldlight-out/shard-*.json --junit report/results.xml --report report
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: report, path: report}
