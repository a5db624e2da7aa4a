#!/usr/bin/env bash
# archive.sh BUILD-FOLDER makes an archive that runs wherever it is unpacked. It has all that the two
# programs load but the C library, so it needs a glibc as new as this system's.
set -euo pipefail
build=$1
version=$("$build/bin/spillway" --version)
name=spillway-${version##* }-linux-$(uname -m)
top=$build/archive/$name
system=/usr/lib/$(gcc -print-multiarch)
rm -rf "$build/archive"
mkdir -p "$top"/{lib/graphviz,plugins,fonts,notices}
cmake --install "$build" --prefix "$top" --strip >/dev/null
[[ ! -f $build/web/index.html ]] || cp "$build/web/index.html" "$top/"

plugins=("$system"/qt6/plugins/{platforms/libq{xcb,offscreen}.so,platforminputcontexts/libcompose*.so})
layouts=("$system"/graphviz/libgvplugin_{dot,neato}_layout.so.?)
fonts=(/usr/share/fonts/truetype/{dejavu/DejaVuSans{,Mono}{,-Bold}.ttf,material-design-icons-iconfont/*.ttf})
mapfile -t libraries < <(ldd "$top"/bin/* "${plugins[@]}" "${layouts[@]}" | awk '$2 == "=>" { print $3 }' |
  sort -u | grep -Ev '/lib(c|m|dl|pthread|resolv|rt)\.so')
cp -L "${libraries[@]}" "$top/lib"
cp -L "${layouts[@]}" "$top/lib/graphviz"
cp -L "${fonts[@]}" "$top/fonts"
for plugin in "${plugins[@]}"; do install -D "$plugin" "$top/plugins/${plugin#*/plugins/}"; done

# Paths in the files themselves, and not in the environment, which gcc and qemu would inherit.
# shellcheck disable=SC2016 # The loader expands it.
for file in "$top"/{bin/*,lib/*.so*,lib/graphviz/*,plugins/*/*}; do
  patchelf --set-rpath '$ORIGIN/'"$(realpath --relative-to="${file%/*}" "$top/lib")" "$file"
done
GVBINDIR=$top/lib/graphviz dot -c
printf '[Paths]\nPlugins = ../plugins\n' >"$top/bin/qt.conf"
cat >"$top/fonts/fonts.conf" <<'XML'
<fontconfig>
  <dir prefix="relative">.</dir>
  <dir>/usr/share/fonts</dir>
  <cachedir prefix="xdg">spillway/fonts</cachedir>
  <alias><family>sans-serif</family><prefer><family>DejaVu Sans</family></prefer></alias>
  <alias><family>monospace</family><prefer><family>DejaVu Sans Mono</family></prefer></alias>
</fontconfig>
XML
for program in spillway spillway-gui; do
  cat >"$top/$program" <<SCRIPT
#!/bin/sh
top=\$(dirname "\$(readlink -f "\$0")")
unset QT_PLUGIN_PATH QT_QPA_PLATFORMTHEME QT_STYLE_OVERRIDE
GVBINDIR=\$top/lib/graphviz FONTCONFIG_FILE=\$top/fonts/fonts.conf exec "\$top/bin/$program" "\$@"
SCRIPT
  chmod +x "$top/$program"
done

# The last four are compiled into the programs.
mapfile -t packages < <(for file in "${libraries[@]}" "${plugins[@]}" "${layouts[@]}" "${fonts[@]}"; do
  file=$(realpath "$file")
  dpkg-query -S "$file" 2>/dev/null || dpkg-query -S "${file#/usr}"
done | cut -d: -f1 | sort -u)
packages+=(libcadical-dev libcli11-dev libboost-graph-dev nlohmann-json3-dev)
for package in "${packages[@]}"; do cp "/usr/share/doc/$package/copyright" "$top/notices/$package.txt"; done
cp -rL /usr/share/common-licenses "$top/notices/"
{
  echo "These Debian packages are bundled. Each has its notice here, and common-licenses/ has the texts"
  echo "that they refer to. \`apt-get source NAME=VERSION\` fetches the source of any of them, and a"
  echo "library in lib/ may be replaced by another build of it."
  echo
  dpkg-query -W -f '${source:Package}=${source:Version}\n' "${packages[@]}" | sort -u
} >"$top/notices/README.txt"

tar -C "$build/archive" --owner=0 --group=0 -czf "$build/$name.tar.gz" "$name"
echo "$build/$name.tar.gz"
