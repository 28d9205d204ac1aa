use crate::store::rows;
