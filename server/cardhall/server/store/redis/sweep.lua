-- Stamps a partition and claims its due jobs. Returns the outages, then each claim's name, due time and
-- attempt. Times stay strings where they can, since Lua prints only 14 digits of a number.

local stamp, jobs, claims = KEYS[1], KEYS[2], KEYS[3]
local now, due_by, lease, limit, token = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]
local max_attempts, outage_ms, kept_outages = tonumber(ARGV[6]), tonumber(ARGV[7]), tonumber(ARGV[8])

local last, outages = unpack(redis.call('HMGET', stamp, 'at', 'outages'))
if last and now - last > outage_ms then
  local all = {}
  for outage in string.gmatch(outages or '', '%S+') do all[#all + 1] = outage end
  all[#all + 1] = last .. ':' .. now
  outages = table.concat(all, ' ', math.max(1, #all - kept_outages + 1))
  redis.call('HSET', stamp, 'outages', outages)
end
if not last or now - last > 0 then redis.call('HSET', stamp, 'at', now) end

local reply = {outages or ''}
local due = redis.call('ZRANGE', jobs, '-inf', due_by, 'BYSCORE', 'LIMIT', 0, limit, 'WITHSCORES')
for i = 1, #due, 2 do
  local name = due[i]
  local attempts = tonumber(string.match(redis.call('HGET', claims, name) or '0', '%d+'))
  if attempts >= max_attempts then
    redis.call('ZADD', jobs, 'inf', name)
  else
    redis.call('ZADD', jobs, string.format('%.0f', now + lease * 2 ^ attempts), name)
    redis.call('HSET', claims, name, (attempts + 1) .. ' ' .. token)
    reply[#reply + 1] = {name, due[i + 1], attempts + 1}
  end
end
return reply
