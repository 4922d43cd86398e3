-- Runs the steps that commit.py lists: checks, then additions, then removals, then notifications.
-- A step is a verb and two arguments, and takes the next key (a claim's takes two, `notify` none).
-- Returns 0, or the number of the key whose check failed.
--
-- A script cannot be rolled back, so nothing may fail after the first write. While a Cluster slot moves,
-- touching a key that a removal has just emptied is an error. So removals come last and ignore errors.

local k = 1
for i = 1, #ARGV, 3 do
  local verb, key, a, b = ARGV[i], KEYS[k], ARGV[i + 1], ARGV[i + 2]
  if verb == 'head' then -- the last entry is at position a, and has the label b
    local tail = redis.call('LRANGE', key, a, a + 1)
    if #tail ~= 1 or string.sub(tail[1], 1, #b) ~= b then return k end
  elseif verb == 'append' then
    redis.call('RPUSH', key, a)
  elseif verb == 'rank' then
    redis.call('ZADD', key, a, b)
  elseif verb == 'remove' then -- by the command a
    redis.pcall(a, key, b)
  elseif verb == 'notify' then
    redis.pcall('SPUBLISH', a, b)
    k = k - 1
  elseif verb == 'finish' or string.sub(verb, 1, 4) == 'due ' then -- the job a, if its claim has the token b
    local claim = redis.pcall('HGET', key, a)
    k = k + 1
    if type(claim) == 'string' and string.match(claim, ' (.+)') == b then
      if verb ~= 'finish' then redis.pcall('ZADD', KEYS[k], 'XX', string.sub(verb, 5), a) end
      redis.pcall('HDEL', key, a)
      if verb == 'finish' then redis.pcall('ZREM', KEYS[k], a) end
    end
  elseif verb == 'absent' then
    if redis.call('EXISTS', key) == 1 then return k end
  elseif verb == 'version' then -- the record has the label a
    if redis.call('GETRANGE', key, 0, #a - 1) ~= a then return k end
  elseif verb == 'put' then
    redis.call('SET', key, a)
  elseif verb == 'delete' then
    redis.pcall('UNLINK', key)
  end
  k = k + 1
end
return 0
