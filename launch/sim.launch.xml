<!-- The lesson in Gazebo. csl sim starts Gazebo and the nodes itself, to keep them in step. -->
<launch>
  <arg name="world" default="blocks" description="blocks, or kitchen, where lessons:=0 will do"/>
  <arg name="lessons" default="150" description="How many lessons to give"/>
  <arg name="commands" default="30" description="How many new commands to set afterwards"/>
  <arg name="seed" default="0" description="Random seed of the tables and words"/>
  <arg name="namespace" default="csl_sim" description="Keeps the commands away from a running robot"/>
  <arg name="headless" default="false" description="Open no window"/>
  <arg name="speech" default="false" description="The tutor speaks aloud"/>
  <arg name="json" default="false" description="Print JSON Lines"/>

  <!-- A substitution is one argument, even if it is empty or has spaces. -->
  <let name="window" value="$(if $(var headless) --headless --no-headless)"/>
  <let name="voice" value="$(if $(var speech) --speech --no-speech)"/>
  <let name="format" value="$(if $(var json) --json --no-json)"/>

  <executable name="sim" output="screen" on_exit="shutdown"
    cmd="$(exec-in-pkg csl csl_ros) sim --world $(var world) --lessons $(var lessons) --commands $(var commands) --seed $(var seed) --namespace $(var namespace) $(var window) $(var voice) $(var format)"/>
</launch>
