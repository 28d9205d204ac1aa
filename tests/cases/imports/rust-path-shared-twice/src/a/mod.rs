mod cfg;
#[path="../shared.rs"] mod imp;
