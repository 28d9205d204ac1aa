namespace Orchard.Model

[<RequireQualifiedAccess>]
type Weather =
    | Ok
    | Frost
