class Semaphore
end
