class Dock::Master
end
