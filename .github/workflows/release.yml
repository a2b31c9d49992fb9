name: Release
on:
  push:
    tags: ["v[0-9]*"]
permissions:
  contents: read
jobs:
  release:
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: packaging/build
      - run: packaging/check
      - run: packaging/publish "$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
  action:
    needs: release
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          command: verify
          arguments: --strict testdata/problems
