# Sourced by scripts/engines, in this folder.
# shellcheck shell=bash disable=SC2154 # It sets `root` and the others.

play() {
    need_demo
    install_software_vulkan
    install_x11_libraries
    "$RIG_DEMO" export playable/assets/character.glb
    cargo run --locked -p playable
}

profile=(--config "$PWD/tests/profile.toml")
tested=("${profile[@]}" --locked -p rig-bevy --all-features)

prebuild() {
    # Bevy is built once for the tests, the examples and the README. Optimising all of it would take thrice as long.
    export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false
    lint
    cargo build --quiet "${tested[@]}" --test plugin --examples
}

check() {
    local example
    need_demo
    prebuild
    say "Tests"
    cargo test "${tested[@]}" --test plugin -- --include-ignored ${skip_models[@]+"${skip_models[@]}"}
    cargo test "${tested[@]}" --doc
    for example in rollback walls; do
        say "The $example example"
        cargo run --quiet "${tested[@]}" --example $example
    done
    say "The README's program, from a git URL"
    run_readme
}

bench() {
    need_demo
    cargo bench --quiet --locked -p rig-bevy --all-features
}

lint() {
    local feature other
    say "Format, clippy and rustdoc, with the playable example"
    cargo fmt -p rig-bevy -p playable --check
    cargo clippy --quiet --locked --workspace --all-targets --all-features -- -D warnings
    RUSTDOCFLAGS="-D warnings" cargo doc --quiet --locked --workspace --all-features --no-deps --lib --examples
    for feature in fight head; do
        say "Only the $feature feature"
        cargo clippy --quiet --locked --no-default-features --features $feature -- -D warnings
        [[ $feature == fight ]] && other='head' || other='fight'
        if cargo tree --locked --no-default-features --features $feature --edges normal --prefix none |
            grep -E "^(rig-$other|rig-gltf|bevy_render|wgpu) "; then
            fail "the $feature feature builds the crates above"
        fi
    done
}

# It has no window here, so that it can share the tests' build of Bevy: it takes their dependencies,
# and a loop in place of the window's.
run_readme() {
    local game log program
    need_work_folder
    install_software_vulkan
    game=$work/game log=$work/log
    snapshot "$work/source"
    mkdir -p "$game/src" "$game/assets"
    first_block rust README.md |
        sed 's/(DefaultPlugins,/(DefaultPlugins, bevy::app::ScheduleRunnerPlugin::default(),/' >"$game/src/main.rs"
    {
        printf '[package]\nname = "game"\nedition = "2024"\n[workspace]\n'
        grep -A1 '^\[workspace.dependencies\]' Cargo.toml
        printf '[dependencies]\nrig-bevy = { git = "file://%s", features = ["avian", "gizmos"] }\n' "$work/source"
        sed -n '/^\[dev-dependencies\]/,/^$/p' Cargo.toml | tail -n +2
    } >"$game/Cargo.toml"
    cp Cargo.lock "$game"
    "$RIG_DEMO" export "$game/assets/fighter.glb"

    mkdir -p "${CARGO_TARGET_DIR:-target}"
    program=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)/debug/game
    (cd "$game" && cargo build --quiet "${profile[@]}" --target-dir "${program%/debug/game}")
    # It runs until it is stopped, which `timeout` reports as 124. The renderer is slow to start.
    local status=0
    BEVY_ASSET_ROOT=$game timeout 30 "$program" >"$log" 2>&1 || status=$?
    cat "$log"
    ((status == 124)) || fail "the README's program ended with status $status"
    if ! grep -q 'on the Left' "$log" || ! grep -q 'on the Right' "$log" || grep -q rig_bevy "$log"; then
        fail "the README's program did not report two fighters, or warned"
    fi
}
