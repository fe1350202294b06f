# Sourced by scripts/engines, in this folder.
# shellcheck shell=bash disable=SC2154 # It sets `root` and the others.

# shellcheck source=engines/godot/find-godot.sh
source find-godot.sh
# shellcheck source=packaging/papers.sh
source "$root/packaging/papers.sh"

built=${CARGO_TARGET_DIR:-target}
profile=release archive=$built/rig-godot.zip

# Builds the add-on for this system, in the project, and zips it.
package() {
    local bin host
    cargo build --quiet --profile $profile --locked
    host=$(host_target)
    bin=project/addons/rig/bin/$(system_of "$host")
    rm -rf project/addons/rig
    mkdir -p "$bin"
    find "$built/${profile/dev/debug}" -maxdepth 1 \( -name '*.so' -o -name '*.dylib' -o -name '*.dll' \) \
        -exec cp {} "$bin" \;
    pack project "$archive" --target "$host"
}

# pack PROJECT ARCHIVE OPTION...
# Adds the rest to the libraries in a project's addons/rig/bin, and zips it. The options are for licenses.py.
pack() {
    local addon=$1/addons/rig line
    while IFS= read -r line; do
        if [[ ! $line =~ \"(bin/.*)\" || -f $addon/${BASH_REMATCH[1]} ]]; then echo "$line"; fi
    done <rig.gdextension >"$addon/rig.gdextension"
    add_papers "$addon" README.md manual --crate Cargo.toml "${@:3}"
    touch "$addon"/{manual,licenses}/.gdignore
    write_zip "$2" "$1" addons/rig
}

# import PROJECT
# The README's step: Godot aborts as it quits if it has only just found an extension.
import() {
    mkdir -p "$1/.godot"
    echo res://addons/rig/rig.gdextension >"$1/.godot/extension_list.cfg"
    "${godot[@]}" --headless --quiet --path "$1" --import
}

prepare() {
    need_demo
    need_godot
    package
    "$RIG_DEMO" export project/playable/character.glb
    import project
}

play() {
    prepare
    install_software_opengl
    "${godot[@]}" --path project
}

bench() {
    prepare
    "${godot[@]}" --path project --fixed-fps 60 --headless --script tests/benchmark.gd
}

check() {
    profile=dev archive=$built/debug/rig-godot.zip
    say "Format, clippy and the linter for GDScript"
    cargo fmt --check
    cargo clippy --quiet --locked --all-targets -- -D warnings
    need_python_tools gdtoolkit==4.5.0
    "$tools/gdformat" --check project/{playable,tests} edited exported
    "$tools/gdlint" project/{playable,tests} edited exported

    prepare
    need_work_folder
    export RIG_WORK=$work
    local run=("${godot[@]}" --path project --fixed-fps 60 --log-file "$work/log")
    say "Tests in Godot $("${godot[@]}" --version)"
    timeout 1200 "${run[@]}" --headless --script tests/run.gd -- ${skip_models[@]+"${skip_models[@]}"}
    say "The scenery's tests with Jolt Physics"
    GODOT_EDITOR_CUSTOM_FEATURES=jolt timeout 600 "${run[@]}" --headless --script tests/run.gd -- \
        --suites scenery,walls,subjects
    install_software_opengl
    install_software_vulkan
    install_packages "a virtual screen" xvfb xauth
    check_drawn gl_compatibility drawn,fader
    check_drawn mobile fader
    # Mesa 22's software Vulkan crashes on any Forward+ scene with MSAA.
    GODOT_EDITOR_CUSTOM_FEATURES=no_msaa check_drawn forward_plus fader
    "${run[@]}" --headless --check-only --script tests/benchmark.gd
    say "The editor's help"
    check_help
    say "The README's script and links, with the zip in an empty project"
    run_readme
    check_links "$work/game"
    say "Previews, gizmos and saving, in the editor"
    check_editor
    say "What an export holds"
    run_pack
}

# check_drawn RENDERER SUITES
check_drawn() {
    say "Tests that draw, with $1"
    RIG_RENDERER=$1 timeout 600 xvfb-run --auto-servernum "${run[@]}" --audio-driver Dummy \
        --rendering-method "$1" --script tests/run.gd -- --suites "$2"
}

# An editor that has never run on this machine shows no extension's help, so it is run twice.
check_help() {
    local editor=(timeout 120 "${godot[@]}" --headless --editor --path project --script tests/editor_help.gd)
    "${editor[@]}" >/dev/null 2>&1 || true
    "${editor[@]}" 2>&1 | grep 'of help' || fail "the editor lacks some help"
}

run_readme() {
    local game=$work/game
    unpack "$archive" "$game"
    echo config_version=5 >"$game/project.godot"
    first_block gdscript README.md >"$game/main.gd"
    printf '%s\n' '[gd_scene format=3]' '[ext_resource type="Script" path="res://main.gd" id="1"]' \
        '[node name="Main" type="Node3D"]' 'script = ExtResource("1")' >"$game/main.tscn"
    "$RIG_DEMO" export "$game/fighter.glb"
    import "$game"
    "${godot[@]}" --headless --path "$game" --fixed-fps 60 --quit-after 300 main.tscn 2>&1 | tee "$work/readme"
    if ! grep -q 'Player 1 is now on the RIGHT' "$work/readme" || grep -qE 'WARNING|ERROR' "$work/readme"; then
        fail "the README's script did not report a cross-up, or warned"
    fi
}

# In the README's project, with an editor that has none of this user's settings. Its frames are of
# one length, so that what a test sees does not depend on the machine's speed.
check_editor() {
    local game=$work/game
    mkdir -p "$game/tests"
    cp edited/* project/tests/{runner,suite}.gd "$game/tests"
    import "$game"
    "${godot[@]}" --headless --quiet --path "$game" --script tests/cache_docs.gd
    printf '%s\n' '[autoload]' 'Runner="*res://tests/runner.gd"' >>"$game/project.godot"
    XDG_CONFIG_HOME=$work/config timeout 600 xvfb-run --auto-servernum "${godot[@]}" --editor --path "$game" \
        --fixed-fps 20 --language en --audio-driver Dummy --rendering-method gl_compatibility --log-file "$work/log" \
        -- --suites editing
}

# Makes a project, `game`, of the zip and the game in `exported`, and an empty folder, `shipped`.
prepare_export() {
    game=$work/exported shipped=$work/shipped
    unpack "$archive" "$game"
    cp -R exported/. "$game"
    "$RIG_DEMO" export "$game/fighter.glb"
    import "$game"
    mkdir "$shipped"
}

# run_exported COMMAND...
run_exported() {
    (cd "$shipped" && timeout 120 "$@" --headless --fixed-fps 60 --quit-after 600 2>&1) | tee "$work/log"
    if ! grep -q 'Every file took effect' "$work/log" || grep -qE 'WARNING|ERROR' "$work/log"; then
        fail "the exported game lacks its files, or warned"
    fi
}

# The editor runs the pack, so this needs no export template. scripts/release exports a whole game.
run_pack() {
    local game shipped held bad
    prepare_export
    "${godot[@]}" --headless --quiet --path "$game" --export-pack Default "$shipped/game.pck"
    cp -R "$game/addons" "$shipped"
    run_exported "${godot[@]}" --main-pack game.pck

    printf '%s\n' 'version = 1' 'floor_m = low' >"$game/data/bad.toml"
    printf '%s\n' '[camera]' 'fov_deg = wide' >"$game/data/mistuned.toml"
    "${godot[@]}" --headless --path "$game" --export-pack Filtered "$work/filtered.zip" >"$work/log" 2>&1
    for bad in bad mistuned; do
        grep -q "$bad.toml is left out of the export: line 2" "$work/log" || fail "an export did not name $bad.toml"
    done
    [[ -z $(find "$game" -name '*.toml.*') ]] || fail "the editor has put files beside the TOML files"
    held=$(unzip -Z1 "$work/filtered.zip" | grep -E 'toml|manual' | sort | xargs)
    [[ $held == 'data/settings.toml data/shots.toml' ]] || fail "an export with filters holds: $held"
}
