//! The proofs that were checked lately, and can be played against.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
};

use sha2::{Digest, Sha256};

use super::message::Refusal;
use crate::opponent::ProofPlayer;

/// The latest accepted proofs, oldest first, each with its number.
pub struct AcceptedProofs {
    proofs: Mutex<VecDeque<(u64, Arc<ProofPlayer>)>>,
    /// The memory that one proof may take.
    pub room: usize,
}

impl AcceptedProofs {
    const KEPT: usize = 3;

    /// Room for a few proofs in `memory` bytes.
    pub fn new(memory: usize) -> Self {
        Self { proofs: Mutex::default(), room: memory / Self::KEPT }
    }

    pub(super) fn get(&self, id: u64) -> Result<Arc<ProofPlayer>, Refusal> {
        let proofs = self.proofs.lock().unwrap_or_else(PoisonError::into_inner);
        let found = proofs.iter().find(|(number, _)| *number == id).map(|(_, proof)| proof.clone());
        let cause = "this proof is not open, or no longer; open it again";
        found.ok_or_else(|| Refusal::new(404, "proof", cause))
    }

    /// Keeps the proof that `file` holds, and gives its number. That follows from the file alone, so
    /// it means the same proof after a restart. It has 53 bits, which JavaScript reads exactly.
    pub(super) fn put(&self, file: &[u8], proof: ProofPlayer) -> u64 {
        let hash = Sha256::digest(file);
        let id = u64::from_be_bytes(*hash.first_chunk().expect("it has 32 bytes")) >> 11;
        let mut proofs = self.proofs.lock().unwrap_or_else(PoisonError::into_inner);
        proofs.retain(|(number, _)| *number != id);
        if proofs.len() == Self::KEPT {
            proofs.pop_front();
        }
        proofs.push_back((id, proof.into()));
        id
    }
}
