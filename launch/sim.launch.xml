<!-- The lesson in Gazebo. csl sim starts Gazebo and the nodes itself, to keep them in step. -->
<launch>
  <arg name="lessons" default="150" description="How many lessons to give"/>
  <arg name="commands" default="30" description="How many new commands to set afterwards"/>
  <arg name="seed" default="0" description="Random seed of the tables and words"/>
  <arg name="namespace" default="csl_sim" description="Keeps the commands away from a running robot"/>
  <arg name="options" default="" description="More options of csl sim, such as --headless --speech"/>

  <executable name="sim" output="screen" on_exit="shutdown"
    cmd="$(exec-in-pkg csl csl_ros) sim --lessons $(var lessons) --commands $(var commands) --seed $(var seed) --namespace $(var namespace) $(var options)"/>
</launch>
