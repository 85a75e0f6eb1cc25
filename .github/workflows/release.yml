# A tag such as v0.1.0 makes a draft release with grade.html, and a binary and a wheel for each system.
# If the repository's variable PUBLISH_PAGE is `true`, grade.html also goes to GitHub Pages.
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
          - { runner: ubuntu-24.04, system: linux-x86_64 }
          - { runner: ubuntu-24.04-arm, system: linux-aarch64 }
          - { runner: macos-15, system: macos-aarch64 }
          - { runner: macos-15-intel, system: macos-x86_64 }
          - { runner: windows-2025, system: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    env:
      # Otherwise the Windows binary needs vcruntime140.dll, which a school's computer may lack.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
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
      - name: Check that it needs no C runtime
        if: runner.os == 'Windows'
        run: if grep -ai 'vcruntime[0-9]*\.dll' -o grade/grade.exe; then exit 1; fi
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
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: dist

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: release/build-page dist
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: dist

  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --component clippy && rustup default stable
      - run: release/check
      - name: Test the optimised page, where .ci/run tests a quick build
        run: |
          npm ci && cargo build --locked && release/build-page target/page
          CHROMIUM=$(command -v google-chrome) node --test tests/browser/app-parity.test.js

  publish:
    if: github.ref_type == 'tag'
    needs: [build, page, check]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - name: Check the tag against the version
        run: grep -x "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: cargo test --locked && cargo package --locked
      - uses: actions/download-artifact@v8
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

  site:
    # It waits for `publish`, whose download would otherwise take in this job's artifact.
    if: ${{ !cancelled() && !failure() && vars.PUBLISH_PAGE == 'true' }}
    needs: [page, publish]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: page
          path: site
      - run: cp site/grade.html site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
