-- Turns fenced blocks such as ```pendulum into figures, in Pandoc and in Quarto.
-- "sphinx-pendulum setup" writes this file. The command sphinx-pendulum draws the figures.

PANDOC_VERSION:must_be_at_least("2.17")

local SYSTEMS = "@SYSTEMS@"
-- A caption may hold emphasis, mathematics and references. HTML and LaTeX in it stay text.
local MARKDOWN = "markdown-raw_html-raw_tex-raw_attribute-native_divs-native_spans"

local function read_file(path)
  local file = io.open(path, "rb")
  if not file then return "" end
  local content = file:read("a")
  file:close()
  return content
end

-- Returns whether a text names a directive at all. Other pages need not start Python.
local function names_a_system(text)
  for name in SYSTEMS:gmatch("%S+") do
    if text:lower():find("[`~{.:] *" .. name:gsub("%-", "%%-")) then return true end
  end
  return false
end

-- Returns what the command must know: the code blocks, and the files in which they were typed.
local function question_of(doc, root)
  local blocks = pandoc.List()
  local chapters = pandoc.List()
  local is_needed = false
  doc.blocks:walk({
    CodeBlock = function(block)
      blocks:insert(block)
      is_needed = is_needed or names_a_system("." .. table.concat(block.classes, "."))
    end,
    -- For paper, Quarto joins the chapters of a book and puts a comment before each.
    RawBlock = function(block)
      local encoded = quarto and block.text:match("^<!%-%- quarto%-file%-metadata: (%S+)")
      local file = encoded and quarto.json.decode(quarto.base64.decode(encoded)).bookItemFile
      if file then chapters:insert(pandoc.path.join({ root, file })) end
    end,
  })
  local pages = quarto and pandoc.List({ quarto.doc.input_file })
    or pandoc.List(PANDOC_STATE.input_files):filter(function(name) return name ~= "-" end)
  if #chapters > 0 then pages = chapters end
  for _, page in ipairs(pages) do
    is_needed = is_needed or names_a_system(read_file(page))
  end
  return is_needed and pandoc.Pandoc(blocks, {
    format = FORMAT,
    language = pandoc.utils.stringify(doc.meta.lang or "en"),
    pages = pandoc.MetaList(pages),
    root = root,
    filter = PANDOC_SCRIPT_FILE,
  })
end

local function caption_inlines(text)
  -- The word in front keeps a caption such as "1. Try" from being read as a list.
  local blocks = pandoc.read("x " .. text:gsub("%s+", " "), MARKDOWN).blocks
  return pandoc.Inlines({ table.unpack(pandoc.utils.blocks_to_inlines(blocks), 3) })
end

-- Returns the picture with its caption and name, in the form that the host numbers.
local function captioned(picture, caption, name)
  if quarto and name:match("^fig%-") then
    return pandoc.Div({ picture, #caption > 0 and pandoc.Para(caption) or nil }, { id = name })
  elseif #caption == 0 then
    return pandoc.Div({ picture }, { id = name })
  elseif pandoc.Figure then
    return pandoc.Figure({ picture }, { long = { pandoc.Plain(caption) } }, { id = name })
  elseif picture.t == "Plain" then
    -- Before Pandoc 3, a figure is a lone image with this title.
    local image = picture.content[1]
    image.identifier = name
    return pandoc.Para({ pandoc.Image(caption, image.src, "fig:", image.attr) })
  end
  local text = pandoc.Div({ pandoc.Para(caption) }, { class = "pendulum-caption" })
  return pandoc.Div({ picture, text }, { id = name })
end

local function figure_of(parts)
  parts = parts:walk({
    Image = function(image)
      if not quarto then
        -- Pandoc then finds it whatever --resource-path says.
        pandoc.mediabag.insert(image.src, nil, read_file(image.src))
        return
      end
      -- In a project, a path that begins with a slash starts from the project's folder.
      if quarto.project.offset then image.src = "/" .. image.src end
      -- Quarto would take the text alternative for a second caption.
      image.attributes["fig-alt"] = pandoc.utils.stringify(image.caption)
      image.caption = {}
      return image
    end,
  })
  local texts = parts.attributes
  local blocks = pandoc.List()
  blocks:insert(captioned(parts.content[1], caption_inlines(texts.caption), texts.name))
  blocks:extend(pandoc.read(texts.legend, MARKDOWN).blocks)
  blocks:extend(parts.content[2].content)
  return pandoc.Div(blocks, pandoc.Attr("", parts.classes, { style = texts.style }))
end

local function report(warnings)
  for _, text in ipairs(warnings) do
    if pandoc.log then
      pandoc.log.warn(text)
    else
      io.stderr:write("[WARNING] " .. text .. "\n")
    end
  end
  if #warnings > 0 and not pandoc.log then
    -- Here a filter cannot warn, but --fail-if-warnings does count a warning of the reader.
    local label = "[see the warnings of sphinx-pendulum]"
    pandoc.read(label .. ": a\n" .. label .. ": b")
  end
end

-- Text from a pipe cannot be searched for fences that Pandoc has misread, so this finds their rest.
local function report_misread_fences(doc)
  local function check(inline)
    local start = inline.text:match("^```+{?[%w-]+") or inline.text:match("^{[%w-]+} .")
    if start and names_a_system(start) then
      report({ 'input: "' .. inline.text .. '" is no code block. Put the name alone after ```.' })
    end
  end
  doc.blocks:walk({ Code = check, Str = check })
end

function Pandoc(doc)
  if not quarto and (PANDOC_STATE.input_files[1] or "-") == "-" then report_misread_fences(doc) end
  local root = quarto and quarto.project.directory or pandoc.system.get_working_directory()
  local question = question_of(doc, root)
  if not question then return end
  local has_run, reply =
    pcall(pandoc.pipe, "sphinx-pendulum", { "filter", "pandoc" }, pandoc.write(question, "json"))
  if not has_run then
    local reason = "sphinx-pendulum failed, so no figure is drawn. Is it on the PATH? "
    return report({ (question.meta.pages[1] or "input") .. ": " .. reason .. tostring(reply) })
  end
  local answer = pandoc.read(reply, "json")
  for _, text in ipairs(answer.meta.advice) do
    io.stderr:write("[ADVICE] " .. text .. "\n")
  end
  report(answer.meta.warnings)

  local style = answer.meta.styles[1] and "<style>" .. answer.meta.styles[1] .. "</style>"
  if style and quarto then
    quarto.doc.include_text("in-header", style)
    style = nil
  end
  local index = 0
  doc.blocks = doc.blocks:walk({
    CodeBlock = function()
      index = index + 1
      if #answer.blocks[index].content == 0 then return end
      local figure = figure_of(answer.blocks[index])
      if style then figure.content:insert(1, pandoc.RawBlock("html", style)) end
      -- That format splits the document into pages, and any figure may be the first of one.
      if FORMAT ~= "chunkedhtml" then style = nil end
      return figure
    end,
  })
  return doc
end
