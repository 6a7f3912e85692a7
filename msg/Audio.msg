# A stretch of sound. Successive messages on a topic make one stream.

# When its first sample was heard. Zero: it ends when it arrives.
std_msgs/Header header

# How each sample is stored, little-endian.
string ENCODING_INT16="int16"
string ENCODING_FLOAT32="float32"
string encoding

uint32 sample_rate
uint8 channels

# The samples, with the channels interleaved.
uint8[] data
