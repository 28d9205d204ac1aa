namespace Orchard.Model

type Apple =
    | Sweet
    | Sharp of acid: int
