#!/bin/sh
# Writes to $1 a script that runs a suitable emcc: the one on PATH, or else the pinned one, which is
# installed on first use into $TENSORSCOPE_CACHE (by default ~/.cache/tensorscope). Its wasm-opt goes beside it.
set -eu

VERSION=4.0.9
BINARYEN_VERSION=123.0.0
launcher=$1
cache=${TENSORSCOPE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tensorscope}
mkdir -p "$cache" "$(dirname "$launcher")"
cache=$(cd "$cache" && pwd)

# Builds that start together install once. Where there is no flock (macOS), they must not start together.
if command -v flock >/dev/null; then
  exec 9>"$cache/install.lock"
  flock 9
fi

# write_launcher EMCC [ASSIGNMENT...]. The version is in the text so that ccache tells compilers apart.
write_launcher() {
  emcc=$1
  shift
  {
    echo '#!/bin/sh'
    for assignment; do echo "export $assignment"; done
    echo "exec \"$emcc\" \"\$@\""
  } >"$launcher.new"
  chmod +x "$launcher.new"
  version=$("$launcher.new" -dumpversion) || return
  echo "# Emscripten $version" >>"$launcher.new"
}

# Some packagings of Emscripten come with a Binaryen that is too old, which shows only in an optimised link.
launcher_is_suitable() {
  [ "${version%%.*}" -ge "${VERSION%%.*}" ] || return
  probe=$(mktemp -d)
  echo 'int main(void) { return 0; }' >"$probe/probe.c"
  "$launcher.new" -O3 -msimd128 "$probe/probe.c" -o "$probe/probe.js" && linked=true || linked=false
  rm -rf "$probe"
  $linked
}

# install_once FOLDER COMMAND...: a folder counts as installed only after its command has succeeded.
install_once() {
  folder=$1
  shift
  [ -f "$folder/.installed" ] && return
  echo "Installing $folder (once; this takes a few minutes)"
  rm -rf "$folder"
  "$@"
  touch "$folder/.installed"
}

# conda-forge pairs this Emscripten with Binaryen 117, which cannot optimise its output. npm has a newer
# one, but without wasm-emscripten-finalize.
install_binaryen() {
  mkdir -p "$binaryen/bin"
  echo '{}' >"$binaryen/package.json"
  npm install --prefix "$binaryen" --global=false --dry-run=false --ignore-scripts "binaryen@$BINARYEN_VERSION"
  ln -s ../node_modules/binaryen/bin/wasm-opt ../node_modules/binaryen/bin/wasm-metadce "$binaryen/bin/"
  ln -s "$root/bin/wasm-emscripten-finalize" "$binaryen/bin/"
}

install_emsdk() {
  git clone --quiet --depth 1 --branch "$VERSION" https://github.com/emscripten-core/emsdk.git "$root"
  "$root/emsdk" install "$VERSION"
  "$root/emsdk" activate "$VERSION"
}

if on_path=$(command -v emcc) && write_launcher "$on_path" && launcher_is_suitable 2>/dev/null; then
  echo "Using $on_path"
elif conda=$(command -v micromamba || command -v mamba || command -v conda); then
  root=$cache/emscripten-$VERSION
  binaryen=$cache/binaryen-$BINARYEN_VERSION
  install_once "$root" "$conda" create --quiet --yes --prefix "$root" --override-channels \
    --channel conda-forge "emscripten=$VERSION"
  install_once "$binaryen" install_binaryen
  write_launcher "$root/bin/emcc" "PATH=\"$root/bin:\$PATH\"" "EM_BINARYEN_ROOT=\"$binaryen\"" \
    "EM_CONFIG=\"$root/lib/emscripten-$VERSION/.emscripten\""
else
  root=$cache/emsdk-$VERSION
  install_once "$root" install_emsdk
  write_launcher "$root/upstream/emscripten/emcc" "EM_CONFIG=\"$root/.emscripten\""
fi
# The Binaryen that this emcc uses, which its em-config knows.
binaryen=$(sed '/^exec /s/emcc"/em-config"/' "$launcher.new" | sh -s BINARYEN_ROOT)
optimiser=$(dirname "$launcher")/wasm-opt
sed "/^exec /s|\"[^\"]*\"|\"$binaryen/bin/wasm-opt\"|" "$launcher.new" >"$optimiser"
chmod +x "$optimiser"
mv "$launcher.new" "$launcher"
