//! Seeds form a tree: each is a hash of its parent and a label, so no two uses share a stream.

use std::fmt::Display;

use rand::SeedableRng;
use sha2::{Digest, Sha256};

pub type Rng = rand_chacha::ChaCha8Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Seed([u8; 32]);

impl Seed {
    pub fn new(text: &str) -> Self {
        Self([0; 32]).derive(text)
    }

    pub fn derive(self, label: impl Display) -> Self {
        let hash = Sha256::new().chain_update(self.0).chain_update(label.to_string());
        Self(hash.finalize().into())
    }

    pub fn rng(self) -> Rng {
        Rng::from_seed(self.0)
    }
}
