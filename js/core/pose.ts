// How a pose lies in an array of floats: x, y and angle.

export const POSE_LENGTH = 3;
export const ANGLE = 2;
