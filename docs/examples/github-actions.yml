# A nightly run in eight shards. Save it as .github/workflows/nightly.yml.
# It expects runners that have `retake`, and a retake.yaml with build.fetch and service.url.
name: Nightly
on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:
permissions:
  contents: read

jobs:
  # One frozen file, so that every shard computes the same split.
  timings:
    runs-on: [self-hosted, linux]
    steps:
      - uses: actions/checkout@v4
      - run: retake history --service --timings timings.json || echo '{}' >timings.json
        env:
          RETAKE_TOKEN: ${{ secrets.RETAKE_TOKEN }}
      - uses: actions/upload-artifact@v4
        with: { name: timings, path: timings.json }

  shard:
    needs: timings
    runs-on: [self-hosted, linux]
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { name: timings }
      - run: >
          retake run --build "$GITHUB_SHA" --shard ${{ matrix.shard }}/${{ strategy.job-total }}
          --timings timings.json --out part
        # The merge gives the verdict, also on the tests of a shard that left no report.
        continue-on-error: true
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: { name: "shard-${{ matrix.shard }}", path: part, overwrite: true }

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: [self-hosted, linux]
    steps:
      - uses: actions/checkout@v4
        with: { fetch-depth: 500 } # for the committers since the last good build
      - uses: actions/download-artifact@v4
        with: { pattern: "shard-*", path: parts }
      - run: retake merge parts/*/ --out report --upload
        env:
          RETAKE_TOKEN: ${{ secrets.RETAKE_TOKEN }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: { name: report, path: report, overwrite: true }
