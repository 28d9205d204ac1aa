module Harbour
  class Application < Rails::Application
    config.autoload_paths << Rails.root.join("extras")
  end
end
