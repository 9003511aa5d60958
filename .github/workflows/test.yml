name: test
on: [push, pull_request]
permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian with Node. As root there, ./test installs the rest without asking.
    container:
      image: node:22-bookworm
      options: --init --shm-size=1g
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y python3-venv
      - run: ./test

  image:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: docker build --tag parlor . && docker run --rm parlor doctor
