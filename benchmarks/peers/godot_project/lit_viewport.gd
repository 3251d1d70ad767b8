# An off-screen picture of Light2D lamps and LightOccluder2D solids on a white background. Lengths are in pixels.
extends Viewport

const FALLOFF_TEXELS = 256

var _lamps := []
var _solids := []


func _init(job: Dictionary) -> void:
	size = Vector2(job.size[0], job.size[1])
	usage = USAGE_2D_NO_SAMPLING
	hdr = false
	render_target_v_flip = true
	render_target_update_mode = UPDATE_ALWAYS
	_add_background(job.tile)
	var falloff := _linear_falloff()
	for lamp in job.lamps:
		_add_lamp(lamp, falloff)
	for solid in job.solids:
		_add_solid(solid[0], solid[1])


func move_to(frame: Dictionary) -> void:
	_move(_lamps, frame.lamps)
	_move(_solids, frame.solids)


func _move(nodes: Array, places: Array) -> void:
	for index in nodes.size():
		var node: Node2D = nodes[index]
		node.position = Vector2(places[index][0], places[index][1])
		# Otherwise the renderer hears of the move only in the next turn of the main loop.
		node.force_update_transform()


# Godot draws a whole item again for each lamp that touches it, so small items keep a lamp's cost to its reach.
func _add_background(tile: int) -> void:
	var unlit_is_skipped := CanvasItemMaterial.new()
	unlit_is_skipped.light_mode = CanvasItemMaterial.LIGHT_MODE_LIGHT_ONLY
	for y in range(0, size.y, tile):
		for x in range(0, size.x, tile):
			var piece := ColorRect.new()
			piece.rect_position = Vector2(x, y)
			piece.rect_size = Vector2(tile, tile)
			piece.material = unlit_is_skipped
			add_child(piece)


func _add_lamp(lamp: Dictionary, falloff: Texture) -> void:
	var light := Light2D.new()
	light.mode = Light2D.MODE_ADD
	light.texture = falloff
	light.texture_scale = 2.0 * lamp.radius / FALLOFF_TEXELS
	light.color = Color(lamp.color[0], lamp.color[1], lamp.color[2])
	light.shadow_enabled = true
	light.shadow_buffer_size = lamp.shadow_texels
	light.shadow_filter = Light2D.SHADOW_FILTER_PCF13 if lamp.soft else Light2D.SHADOW_FILTER_NONE
	add_child(light)
	_lamps.append(light)


func _add_solid(width: float, height: float) -> void:
	var solid := LightOccluder2D.new()
	var outline := OccluderPolygon2D.new()
	outline.polygon = PoolVector2Array([Vector2.ZERO, Vector2(width, 0), Vector2(width, height), Vector2(0, height)])
	solid.occluder = outline
	add_child(solid)
	_solids.append(solid)


func _linear_falloff() -> Texture:
	var image := Image.new()
	image.create(FALLOFF_TEXELS, FALLOFF_TEXELS, false, Image.FORMAT_RGBA8)
	image.lock()
	for y in FALLOFF_TEXELS:
		for x in FALLOFF_TEXELS:
			var offset := Vector2(x + 0.5, y + 0.5) * 2 / FALLOFF_TEXELS - Vector2.ONE
			var level := int(round(255 * max(1 - offset.length(), 0)))
			image.set_pixel(x, y, Color8(level, level, level))
	image.unlock()
	var texture := ImageTexture.new()
	# No flags: on llvmpipe, filtering is slower and also darkens the light.
	texture.create_from_image(image, 0)
	return texture
