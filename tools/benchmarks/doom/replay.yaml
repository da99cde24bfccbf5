# As `retake init` chooses.
replay:
  skip_audio: true
