-- Makes the parked jobs due, with no attempts counted. commit.lua says why the removal ignores errors.

local jobs, claims, now = KEYS[1], KEYS[2], ARGV[1]
local parked = redis.call('ZRANGE', jobs, 'inf', 'inf', 'BYSCORE')
for _, name in ipairs(parked) do
  redis.call('ZADD', jobs, now, name)
  redis.pcall('HDEL', claims, name)
end
return #parked
