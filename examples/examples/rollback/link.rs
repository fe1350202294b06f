//! A loopback UDP socket that behaves like a poor connection.

use std::{
    cell::Cell,
    io,
    net::{Ipv4Addr, SocketAddr, UdpSocket},
    rc::Rc,
};

use ggrs::{Message, NonBlockingSocket};

/// Each packet waits this many ticks, so some arrive out of order.
const DELAY_TICKS: std::ops::Range<u32> = 3..6;
/// The share of packets that is lost.
const LOSS: f32 = 0.1;

pub(crate) struct PoorLink {
    socket: UdpSocket,
    /// The tick that the game loop has reached.
    clock: Rc<Cell<u32>>,
    luck: fastrand::Rng,
    /// Packets, with when and where to send them.
    waiting: Vec<(u32, SocketAddr, Vec<u8>)>,
}

impl PoorLink {
    /// A link on a free port of this machine, and its address.
    pub(crate) fn open(clock: Rc<Cell<u32>>, seed: u64) -> io::Result<(Self, SocketAddr)> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        let (address, luck) = (socket.local_addr()?, fastrand::Rng::with_seed(seed));
        Ok((Self { socket, clock, luck, waiting: Vec::new() }, address))
    }
}

impl NonBlockingSocket<SocketAddr> for PoorLink {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        if self.luck.f32() >= LOSS {
            let bytes = postcard::to_allocvec(message).expect("a ggrs message can be written");
            self.waiting.push((self.clock.get() + self.luck.u32(DELAY_TICKS), *to, bytes));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        for (_, to, bytes) in self.waiting.extract_if(.., |(due, ..)| *due <= self.clock.get()) {
            // A packet that cannot be sent is one more that is lost.
            _ = self.socket.send_to(&bytes, to);
        }
        let (mut messages, mut buffer) = (Vec::new(), [0; 4096]);
        while let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
            messages.extend(postcard::from_bytes(&buffer[..length]).map(|message| (from, message)));
        }
        messages
    }
}
