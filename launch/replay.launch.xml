<!-- Trains a model from a bag, saves it and ends. No frame is actionable. -->
<launch>
  <arg name="bag" description="A rosbag2 folder, or an .mcap or .db3 file"/>
  <arg name="model_dir" description="The model folder, continued if it holds a model"/>
  <arg name="rate" default="0.0" description="Speed relative to the recording; 0.0 is as fast as the grounder learns"/>
  <arg name="config" default="$(find-pkg-share csl_ros)/config/grounder.yaml" description="The grounder's other parameters"/>
  <arg name="namespace" default="csl_replay" description="Keeps the replay and its clock away from a running robot"/>

  <node pkg="csl_ros" exec="grounder" name="grounder" namespace="$(var namespace)" output="screen" on_exit="shutdown">
    <param from="$(var config)"/>
    <param name="model_dir" value="$(var model_dir)" type="str"/>
    <param name="mode" value="teach"/>
    <param name="use_sim_time" value="true"/>
    <remap from="/clock" to="clock"/>
  </node>
  <node pkg="csl_ros" exec="player" name="player" namespace="$(var namespace)" output="screen" on_exit="shutdown">
    <param name="bag" value="$(var bag)" type="str"/>
    <param name="rate" value="$(var rate)" type="float"/>
    <remap from="/clock" to="clock"/>
  </node>
</launch>
