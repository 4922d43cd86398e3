-- Stamps a partition and claims its due jobs. Returns the outages, whether the stamp was set back, and then
-- each claim's name, due time and attempt. Times stay strings, since Lua prints only 14 digits of a number.

local stamp, jobs, claims = KEYS[1], KEYS[2], KEYS[3]
local now, due_by, lease, limit, token = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]
local max_attempts, outage_ms, kept_outages = tonumber(ARGV[6]), tonumber(ARGV[7]), tonumber(ARGV[8])
local after_failure = ARGV[9] == '1'

local last, outages = unpack(redis.call('HMGET', stamp, 'at', 'outages'))
local set_back = last and last - now > outage_ms
if set_back or not last then last = now end
local at = now - last > 0 and now or last
if set_back or after_failure or at - last > outage_ms then
  local all, latest_from, latest_until = {}
  for from, ended in string.gmatch(outages or '', '(%d+):(%d+)') do
    if ended - at <= 0 then all[#all + 1], latest_from, latest_until = from .. ':' .. ended, from, ended end
  end
  if after_failure and latest_until and last - latest_until <= outage_ms then
    all[#all] = latest_from .. ':' .. at
  elseif after_failure or not set_back then
    all[#all + 1] = last .. ':' .. at
  end
  outages = table.concat(all, ' ', math.max(1, #all - kept_outages + 1))
  redis.call('HSET', stamp, 'outages', outages)
end
redis.call('HSET', stamp, 'at', at)

local reply = {outages or '', set_back and 1 or 0}
local due = redis.call('ZRANGE', jobs, '-inf', due_by, 'BYSCORE', 'LIMIT', 0, limit, 'WITHSCORES')
for i = 1, #due, 2 do
  local name = due[i]
  local attempts = tonumber(string.match(redis.call('HGET', claims, name) or '0', '%d+'))
  if attempts >= max_attempts then
    redis.call('ZADD', jobs, 'inf', name)
  else
    redis.call('ZADD', jobs, string.format('%.0f', now + lease * 2 ^ attempts), name)
    redis.call('HSET', claims, name, (after_failure and attempts or attempts + 1) .. ' ' .. token)
    reply[#reply + 1] = {name, due[i + 1], attempts + 1}
  end
end
return reply
