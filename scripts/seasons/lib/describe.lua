--- An `about` with one of today's numbers in it, in place of `%d`.
---@param number fun(board: potager.Board): integer
---@param text table<string, string>
---@return fun(board: potager.Board): potager.Text
return function(number, text)
  return function(board)
    local now = number(board)
    return { en = text.en:format(now), fr = text.fr:format(now) }
  end
end
