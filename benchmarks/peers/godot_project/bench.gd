# Reads job.json from the folder that BAMF_GODOT_JOB names, draws its frames, and leaves the results beside it.
extends Node

const LitViewport = preload("res://lit_viewport.gd")

var _folder := OS.get_environment("BAMF_GODOT_JOB")
var _job: Dictionary
var _viewport: LitViewport


func _ready() -> void:
	_job = parse_json(_read(_folder.plus_file("job.json")).get_as_text())
	_viewport = LitViewport.new(_job)
	add_child(_viewport)


func _process(_delta: float) -> void:
	# Materials get their shaders only at the end of the main loop's first turn.
	if Engine.get_idle_frames() > 0:
		# Quitting is asked for first, so that a script error cannot leave Godot running. It takes effect after this turn.
		get_tree().quit()
		_measure(_viewport, _job.frames, _folder)


func _measure(viewport: LitViewport, frames: Array, folder: String) -> void:
	var milliseconds := []
	for frame in frames:
		var start := OS.get_ticks_usec()
		viewport.move_to(frame)
		# Told not to swap buffers, Godot ends the frame with glFinish.
		VisualServer.force_draw(false)
		milliseconds.append((OS.get_ticks_usec() - start) / 1000.0)
	var picture := viewport.get_texture().get_data()
	picture.convert(Image.FORMAT_RGBF)
	_write(folder.plus_file("picture.f32"), picture.get_data())
	var version := "{major}.{minor}.{patch}".format(Engine.get_version_info())
	var result := {renderer = VisualServer.get_video_adapter_name(), version = version, milliseconds = milliseconds}
	_write(folder.plus_file("result.json"), to_json(result).to_utf8())


func _read(path: String) -> File:
	var file := File.new()
	file.open(path, File.READ)
	return file


func _write(path: String, bytes: PoolByteArray) -> void:
	var file := File.new()
	file.open(path, File.WRITE)
	file.store_buffer(bytes)
	file.close()
