# Set-up for ./run, ./test and training/rebuild. It writes only into the checkout, and skips what is done.

# shellcheck shell=bash
export PARLOR_MODEL_CACHE="${PARLOR_MODEL_CACHE:-$PWD/.cache/models}"

fail() {
  echo "$*" >&2
  exit 1
}

# step NAME 'INPUT...' COMMAND...: run COMMAND unless the inputs are as they were when it last succeeded.
step() {
  local stamp=".cache/steps/$1" inputs
  # shellcheck disable=SC2086
  inputs="$PWD $(find $2 -type f -exec cksum {} + | sort | cksum)"
  shift 2
  if [ "$(cat "$stamp" 2>/dev/null)" != "$inputs" ]; then
    "$@"
    mkdir -p .cache/steps
    echo "$inputs" >"$stamp"
  fi
}

make_venv() {
  local python
  for python in python3 python3.14 python3.13 python3.12 python3.11; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      rm -f .cache/steps/python-*
      "$python" -m venv --clear .venv || fail "Python's venv module is missing. On Debian: apt install python3-venv"
      .venv/bin/python -m pip install --quiet --no-cache-dir 'pip>=25.1'
      return
    fi
  done
  fail "Parlor needs Python 3.11 or later."
}

pip_install() {
  echo "Installing Python packages into .venv ..."
  .venv/bin/python -m pip install --quiet --no-cache-dir --constraint constraints.txt --editable . "$@"
}

# set_up_python [GROUP]: Parlor itself, and one of pyproject.toml's dependency groups.
set_up_python() {
  [ -x .venv/bin/pip ] || make_venv
  step "python-${1:-parlor}" "pyproject.toml constraints.txt" pip_install ${1:+--group "$1"}
  export PATH="$PWD/.venv/bin:$PATH"
  # pip leaves an editable install uncompiled, and where Python is told to write no bytecode, each start would pay.
  python -m compileall -q src
}

set_up_client() {
  node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(+(a * 100 + b < 2019))' 2>/dev/null ||
    fail "Parlor needs Node 20.19 or later to build its web client."
  [ -d web/node_modules ] || rm -f .cache/steps/node
  [ -f src/parlor/web/index.html ] || rm -f .cache/steps/client
  step node web/package-lock.json npm --prefix web ci --no-audit --no-fund --cache .cache/npm
  step client "web/src web/public web/index.html web/vite.config.ts web/package-lock.json" npm --prefix web run --silent build
}

# install_packages PACKAGE...: from Debian's packages; unasked only as root.
install_packages() {
  local sudo="" answer
  command -v apt-get >/dev/null || fail "Install these with your system's package manager, then try again: $*"
  if [ "$(id -u)" != 0 ]; then
    read -r -p "Install $* with sudo apt-get? [y/N] " answer || true
    [[ "${answer:-}" == [yY]* ]] || fail "Install these, then try again: $*"
    sudo=sudo
  fi
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}
