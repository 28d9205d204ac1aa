use super::cfg::S;
