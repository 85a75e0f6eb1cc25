# A tag such as v0.1.0 makes a draft release with a binary and a wheel for each system.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, system: linux-x86_64 }
          - { runner: ubuntu-22.04-arm, system: linux-aarch64 }
          - { runner: macos-15, system: macos-aarch64 }
          - { runner: macos-15-intel, system: macos-x86_64 }
          - { runner: windows-2022, system: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - name: Build the binary
        run: |
          mkdir grade dist
          if [ "$RUNNER_OS" = Linux ]; then
            cp "$(release/build-static)" grade/
          else
            cargo install --locked --path . --root installed
            cp installed/bin/* grade/
          fi
      - name: Grade the made-up class with it
        run: grade/grade submissions/ && grep '^ada,35,40,' results/scores.csv
      - name: Pack it with its manual
        env:
          NAME: grade-${{ matrix.system }}
        run: |
          grade/grade man >grade/grade.1
          for shell in bash zsh fish powershell; do grade/grade completions "$shell" >"grade/completions.$shell"; done
          cp -r README.md ARCHITECTURE.md LICENSE docs grade/
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$NAME.zip" grade; else tar -czf "dist/$NAME.tar.gz" grade; fi
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          manylinux: auto
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - name: Check the tag against the version
        run: grep -x "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: cargo test --locked && cargo package --locked
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cp target/package/*.crate docs/results.schema.json dist/
          (cd dist && sha256sum -- * >../SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes dist/* SHA256SUMS
