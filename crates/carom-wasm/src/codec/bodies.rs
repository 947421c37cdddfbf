//! Bodies in replies. One is its index, with its serial if it is new to JavaScript.

use crate::abi::host::index_of;
use crate::abi::reply::{List, Reply, reply_with_all};
use carom::{BodyId, Result};

/// Adds the index and serial of a new body to a reply.
pub fn add_id(list: &mut List, id: BodyId) {
    list.add(&[index_of(id), id.serial().into()]);
}

/// A reply with the index of each body.
pub fn reply_with_bodies(result: Result<Vec<BodyId>>) -> Reply {
    reply_with_all(result, 1, |list, id| list.add(&[index_of(id)]))
}
