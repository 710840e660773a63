# For a tag such as v1.2.3: publishes the site to Pages, and makes a release with the app in one file, the zipped site
# and the command line. Run by hand, it only builds them.
name: Release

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
  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the version, and that the changelog has it
        if: github.ref_type == 'tag'
        run: scripts/release-notes "$GITHUB_REF_NAME" >notes.md
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: scripts/package
      - name: Check that the site has the models for OCR, which a build goes on without
        run: ls dist/app-*/ocr_{det,rec}.onnx
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist
      - run: cp dist/shuyu.html .
      - uses: actions/upload-artifact@v4
        with:
          name: release-site
          path: |
            shuyu.html
            shuyu-site.zip
            notes.md

  command-line:
    strategy:
      matrix:
        include:
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, name: windows-x64 }
          - { runner: macos-15, target: aarch64-apple-darwin, name: macos-arm64 }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, name: macos-x64 }
          # The oldest runner, so that the program asks for no newer C library than it must.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu, name: linux-x64 }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      FOLDER: shuyu-${{ matrix.name }}
      # So that Windows needs no Visual C++ runtime to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --target "$TARGET" && rustup default stable
      - run: cargo build --locked --release --bin shuyu --target "$TARGET"
      - name: Try it
        run: |
          "target/$TARGET/release/shuyu" analyze www/examples/flight.txt -o flight.csv
          grep -q 迎角 flight.csv
      - name: Pack it with its licences
        run: |
          mkdir "$FOLDER"
          cp README.md README.zh.md LICENSE-MIT LICENSE-APACHE NOTICE.txt LICENSES.txt "$FOLDER"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/shuyu.exe" "$FOLDER"
            7z a "$FOLDER.zip" "$FOLDER"
          else
            cp "target/$TARGET/release/shuyu" "$FOLDER"
            tar -czf "$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.name }}
          path: |
            shuyu-*.zip
            shuyu-*.tar.gz

  pages:
    if: github.ref_type == 'tag'
    needs: site
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  release:
    if: github.ref_type == 'tag'
    needs: [site, command-line]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
      - run: sha256sum shuyu* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --title "Shuyu $GITHUB_REF_NAME" --notes-file notes.md shuyu* SHA256SUMS
