"""The files of a rosbag2 as topics and bytes, however its recorder ended.

rosbags' reader needs a metadata.yaml that agrees with the files, and a definition that it can
parse for every topic. Real recordings often have neither.
"""
