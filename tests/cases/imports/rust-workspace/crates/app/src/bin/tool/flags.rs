use crate::Tool;
