# The speech node's defaults, to copy and edit. docs/parameters.md explains each one.
/**:
  ros__parameters:
    # The sound: topic, microphone or file.
    source: topic
    message_type: csl_ros/msg/Audio
    reliable: false
    microphone: ""
    file: ""
    speaker: ""

    # Where an utterance starts and ends. Times are in seconds.
    vad_threshold: 0.5
    pause: 0.6
    stream_timeout: 1.0

    # Whisper.
    model: openai/whisper-base
    language: en
    phrasebook: ""
    device: cpu
    threads: 1
    quantize: true
    window: 10
    min_confidence: 0.2
    queue_size: 4

    # The prompt.
    use_lexicon: true
    words: [""]
