<!-- The grounder on a robot, fed by its speech recognition and its perception. -->
<launch>
  <arg name="model_dir" default="$(env HOME)/.ros/csl_ros/model" description="The model folder"/>
  <arg name="mode" default="both" description="teach, act or both"/>
  <arg name="config" default="$(find-pkg-share csl_ros)/config/grounder.yaml" description="The other parameters"/>
  <arg name="namespace" default="/" description="Of the node and its relative topics"/>
  <arg name="use_sim_time" default="false" description="Take the time from /clock"/>
  <arg name="text_topic" default="csl/text" description="std_msgs/String, in"/>
  <arg name="utterance_topic" default="csl/utterance" description="csl_ros/Utterance, in"/>
  <arg name="scene_topic" default="csl/scene" description="csl_ros/Scene, in"/>
  <arg name="frames_topic" default="csl/frames" description="csl_ros/Frame, out"/>
  <arg name="robot_busy_topic" default="csl/robot_busy" description="std_msgs/Bool, in"/>
  <arg name="cancel_topic" default="csl/cancel" description="std_msgs/Empty, out"/>

  <node pkg="csl_ros" exec="grounder" name="grounder" namespace="$(var namespace)" output="screen">
    <param from="$(var config)"/>
    <param name="model_dir" value="$(var model_dir)" type="str"/>
    <param name="mode" value="$(var mode)"/>
    <param name="use_sim_time" value="$(var use_sim_time)"/>
    <remap from="csl/text" to="$(var text_topic)"/>
    <remap from="csl/utterance" to="$(var utterance_topic)"/>
    <remap from="csl/scene" to="$(var scene_topic)"/>
    <remap from="csl/frames" to="$(var frames_topic)"/>
    <remap from="csl/robot_busy" to="$(var robot_busy_topic)"/>
    <remap from="csl/cancel" to="$(var cancel_topic)"/>
  </node>
</launch>
