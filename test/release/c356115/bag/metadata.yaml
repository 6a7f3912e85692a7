rosbag2_bagfile_information:
  compression_format: ''
  compression_mode: ''
  custom_data: null
  duration:
    nanoseconds: 900000000
  files:
  - duration:
      nanoseconds: 900000000
    message_count: 10
    path: bag.mcap
    starting_time:
      nanoseconds_since_epoch: 1000000000
  message_count: 10
  relative_file_paths:
  - bag.mcap
  ros_distro: rosbags
  starting_time:
    nanoseconds_since_epoch: 1000000000
  storage_identifier: mcap
  topics_with_message_count:
  - message_count: 10
    topic_metadata:
      name: /csl/demonstration
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:
        {nsec: 0, sec: 0}\n  depth: 0\n  durability: 2\n  history: 2\n  lifespan:
        {nsec: 0, sec: 0}\n  liveliness: 1\n  liveliness_lease_duration: {nsec: 0,
        sec: 0}\n  reliability: 1"
      serialization_format: cdr
      type: csl_ros/msg/Demonstration
      type_description_hash: 
        RIHS01_ada074ba780acfcdca7b199bd84937de69e581efbc666f862a29e25976e3e34a
  version: 8
