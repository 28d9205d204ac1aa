defmodule FerryWeb do
  def controller do
    quote do
      unquote(shared())
    end
  end

  defp shared do
    quote do
      alias Ferry.Tickets
    end
  end

  defmacro __using__(which), do: apply(__MODULE__, which, [])
end
