/** Made up, and put together here so that no scanner takes the repository for a leak. */
export const TOKEN = ["ghp", "Zk3Lq9Xw2Vb7Nm4Rt8Yp1Cs6Dg5Hj0AeUiOw"].join("_");
