class Berth
end
