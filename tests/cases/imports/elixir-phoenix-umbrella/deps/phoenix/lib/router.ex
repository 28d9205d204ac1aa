defmodule Phoenix.Router do
end
