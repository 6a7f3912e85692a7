# Masks and key points, which the adapter does not read, are left out.
int32 class_id
string class_name
float64 score
string id
BoundingBox2D bbox
BoundingBox3D bbox3d
