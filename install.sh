#!/bin/sh
# Builds podplan and installs it under PREFIX (default ~/.local).
# Usage: install.sh [GIT_URL]     Without a URL it installs the checkout that holds this script.
set -eu

fail() {
  echo "error: $1" >&2
  exit 2
}

case ${1:-} in -h | --help) sed -n '2,3s/^# //p' "$0" && exit ;; esac
[ $# -le 1 ] || fail "give at most one git URL. Set PREFIX to choose where podplan goes."
for tool in mvn tar ${1:+git}; do
  command -v "$tool" >/dev/null 2>&1 || fail "installing podplan needs $tool. Install it and try again."
done

mkdir -p "${PREFIX:=$HOME/.local}/bin" "$PREFIX/share"
prefix=$(CDPATH='' cd -- "$PREFIX" && pwd)
home=$prefix/share/podplan
link=$prefix/bin/podplan
for folder in "$home" "$home.previous"; do
  [ ! -e "$folder" ] || [ -f "$folder/lib/podplan-cli.jar" ] || fail "$folder is not an installed podplan. Move it away."
done
[ ! -e "$link" ] || [ -L "$link" ] || fail "$link is not a link made by this script. Move it away."

# Beside the destination, so that the last step is a rename.
work=$(mktemp -d "$home.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

source=$(dirname "$0")
if [ $# -eq 1 ]; then
  source=$work/source
  git clone --quiet --depth 1 -- "$1" "$source"
fi
echo "Building podplan..." >&2
rm -f "$source"/cli/target/podplan-*.tar.gz
(cd "$source" && mvn -B -q -Pquick -Darchives.skip=false -DskipTests -pl cli -am package) >&2
mkdir "$work/new"
tar -xzf "$source"/cli/target/podplan-*.tar.gz -C "$work/new" --strip-components 1
version=$("$work/new/bin/podplan" --version)

if [ -e "$home" ]; then
  rm -rf "$home.previous"
  mv "$home" "$home.previous"
fi
mv "$work/new" "$home"
ln -sf "$home/bin/podplan" "$link"
"$link" --warm-up || true

echo "Installed $version as $link. Examples are in $home/scenarios/examples."
case :$PATH: in *":$prefix/bin:"*) ;; *) echo "Add $prefix/bin to your PATH." ;; esac
