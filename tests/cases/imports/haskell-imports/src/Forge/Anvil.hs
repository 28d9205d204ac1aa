module Forge.Anvil (strike, hint) where
-- The forge 🔥
import qualified Data.Map as Map
import qualified Forge.Fire as Fire
import Forge.Metal.Iron hiding (rust)
-- import Forge.Quench

hint :: String
hint = "import Forge.Quench"

strike :: Int
strike = Map.size (Map.singleton Fire.heat bars)
