//! Prints the hash of the scripted minute on this CPU.

fn main() {
    println!("{:016x}", rig_portable::play().hash);
}
