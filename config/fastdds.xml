<?xml version="1.0" encoding="UTF-8"?>
<!-- Room for raw images in Fast DDS's shared memory: 32 MB, where the default is 0.5 MB.
     Give it to the camera's driver above all. docs/perception.md says how. -->
<profiles xmlns="http://www.eprosima.com">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>roomy</transport_id>
      <type>SHM</type>
      <segment_size>33554432</segment_size>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="images" is_default_profile="true">
    <rtps>
      <userTransports><transport_id>roomy</transport_id></userTransports>
    </rtps>
  </participant>
</profiles>
