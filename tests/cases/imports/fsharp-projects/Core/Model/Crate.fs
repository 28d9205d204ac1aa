namespace Orchard.Model

type Crate = { Apples: Apple list; Row: int }
